// The scripts are joined into one; each names what it takes from the others in a `global` comment.
const browser = ["document", "getSelection", "Image", "navigator", "ResizeObserver", "URL", "Blob", "XMLSerializer"];
const errors = [
  "array-callback-return", "eqeqeq", "no-const-assign", "no-dupe-keys", "no-eval", "no-implied-eval", "no-redeclare",
  "no-self-assign", "no-undef", "no-unreachable", "no-unsafe-optional-chaining", "no-unused-expressions",
  "no-unused-vars", "no-var", "prefer-const", "use-isnan",
];

export default [
  {
    files: ["*.js"],
    languageOptions: {
      ecmaVersion: 2022,
      sourceType: "script",
      globals: Object.fromEntries(browser.map((name) => [name, "readonly"])),
    },
    rules: { ...Object.fromEntries(errors.map((rule) => [rule, "error"])), "max-len": ["error", 120] },
  },
];
