module.exports = {
  forbidden: [
    ...require('./layers/modal.cjs'),
    ...require('./layers/packages.cjs'),
    {
      name: 'packages-by-name',
      severity: 'error',
      from: { path: '^(kit/[^/]+|cli|playground)/' },
      to: {
        path: '^(kit|cli|playground)/',
        pathNot: '^$1/',
        dependencyTypes: ['local'],
        dependencyTypesNot: ['aliased'],
      },
    },
    // Type imports count like any other, here and in every rule.
    { name: 'no-file-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-missing-file', severity: 'error', from: {}, to: { couldNotResolve: true, path: '^\\.' } },
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules|/dist/' },
  },
}
