import js from '@eslint/js';

// tsc knows Node's globals, and reports any name that isn't defined.
export default [js.configs.recommended, { rules: { 'no-undef': 'off', 'prefer-const': 'error' } }];
