import js from "@eslint/js";
import globals from "globals";

export default [
  // The JavaScript client has its own configuration.
  { ignores: [".*/", "build/", "spec/js-client/"] },
  js.configs.recommended,
  { files: ["cli/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.node } },
];
