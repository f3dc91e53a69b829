/** For a test that needs `sh`, or a file's mode. */
export const exceptOnWindows = process.platform === "win32" ? test.skip : test;
