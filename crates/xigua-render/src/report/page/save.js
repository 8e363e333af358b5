// Saving the picture that the page holds for printing.
/* global byId, make */

/** A PNG has two pixels to a unit. Some phones refuse a canvas of more pixels than this, so a larger one is an SVG. */
const [DENSITY, MAX_PIXELS] = [2, 16e6];

function download(blob, extension) {
  make("a", { href: URL.createObjectURL(blob), download: `${document.title}.${extension}` }).click();
}

byId("save").onclick = async () => {
  const picture = byId("picture").firstElementChild;
  const svg = new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
  const [width, height] = [picture.width, picture.height].map((length) => DENSITY * length.baseVal.value);
  if (width * height > MAX_PIXELS) return download(svg, "svg");
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toBlob((png) => download(png, "png"));
};
