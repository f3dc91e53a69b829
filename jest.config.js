const common = {
  testEnvironment: "node",
  transform: {
    "\\.ts$": ["@swc/jest", { jsc: { target: "es2023", transform: { useDefineForClassFields: false } } }],
  },
  // A late `import()` names the compiled file, as Node requires.
  moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" },
  modulePathIgnorePatterns: ["<rootDir>/dist", "<rootDir>/test/package"],
  setupFiles: ["<rootDir>/test/support/environment.ts"],
};

module.exports = {
  maxWorkers: 2,
  testTimeout: 180_000,
  projects: [
    {
      ...common,
      displayName: "unit",
      testMatch: ["<rootDir>/test/unit/**/*.test.ts"],
      // The sandbox runs only on Linux.
      testPathIgnorePatterns: process.platform === "linux" ? [] : ["/test/unit/sandbox/"],
    },
    { ...common, displayName: "programs", testMatch: ["<rootDir>/test/programs/**/*.test.ts"] },
    {
      ...common,
      displayName: "sandbox",
      testMatch: ["<rootDir>/test/sandbox/**/*.test.ts"],
      globalSetup: "<rootDir>/test/support/sandbox-setup.ts",
      globalTeardown: "<rootDir>/test/support/sandbox-teardown.ts",
    },
  ],
};
