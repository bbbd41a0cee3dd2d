import javascript from '@eslint/js';
import typescript from 'typescript-eslint';

const provided = (names) => ({ globals: Object.fromEntries(names.split(' ').map((name) => [name, 'readonly'])) });

export default typescript.config(
  { ignores: ['out/'] },
  javascript.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  { files: ['test/*.mjs'], languageOptions: provided('process document') },
  // scripts/lint-editors applies this file from the repository's root too.
  {
    files: ['grammar/grammar.js'],
    languageOptions: provided('module grammar seq choice optional repeat repeat1 prec token field alias blank'),
  },
);
