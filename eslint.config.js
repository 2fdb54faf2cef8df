const { configs } = require("@eslint/js");

module.exports = [
  configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts share one scope, and tsc checks names across all of them.
      "no-undef": "off",
      "eqeqeq": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text stays text: use make() or textContent.",
        })),
      ],
    },
  },
];
