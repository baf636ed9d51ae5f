// The launcher's LintTest runs ESLint with this over every script that is written by hand.
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: {ecmaVersion: 2022, globals: globals.browser},
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-implied-eval': 'error',
      'no-new-func': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // What visitors and researchers type must never become markup.
      'no-restricted-properties': ['error', {property: 'insertAdjacentHTML'}],
      'no-restricted-syntax': ['error', 'AssignmentExpression[left.property.name=/^(inner|outer)HTML$/]'],
    },
  },
];
