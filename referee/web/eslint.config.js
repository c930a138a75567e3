// Lints the pages and their tests.

import js from "@eslint/js";
import globals from "globals";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Players' words must stay text: build elements with lib/dom.js.",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markupFromText] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
