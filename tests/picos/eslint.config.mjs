import js from '@eslint/js';

// tsc knows the globals of Node and of a browser, and reports any name that isn't defined.
export default [js.configs.recommended, { rules: { 'no-undef': 'off', 'prefer-const': 'error' } }];
