### Text, pictures and code: xigua-render.
