// Run from the repository's root: .ci/node_modules/.bin/eslint -c .ci/eslint.config.js .
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "release/", ".ci/bin/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // Browsers load no modules from file://, so a page's scripts are classic ones.
    files: ["**/*.js"],
    ignores: [".ci/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["**/sw.js", "**/*worker.js"],
    languageOptions: { globals: globals.serviceworker },
  },
  {
    files: [".ci/**", "**/*.mjs", "**/*.cjs", "**/testdata/**/*.js"],
    languageOptions: { globals: globals.node },
  },
];
