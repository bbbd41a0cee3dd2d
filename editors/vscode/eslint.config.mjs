import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['out/'] },
  typescript.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
