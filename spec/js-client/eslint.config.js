import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.nodeBuiltin },
    // A base class names the arguments that its subclasses use.
    rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
];
