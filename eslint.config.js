import js from '@eslint/js';
import globals from 'globals';

export default [
  {ignores: ['build*/']},
  js.configs.recommended,
  {
    // Tests hand functions to a browser, so most files see both kinds of global. tsc tells them apart.
    languageOptions: {globals: {...globals.browser, ...globals.node, playerParts: 'readonly', figureData: 'readonly'}},
    rules: {eqeqeq: 'error', 'no-nested-ternary': 'error', 'no-var': 'error', 'prefer-const': 'error'},
  },
];
