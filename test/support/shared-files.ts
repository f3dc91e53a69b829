import fs from "node:fs";
import path from "node:path";

/** Reference material that may lie beside the checkout. A test that needs it is reported as skipped without it. */
export const sharedPath = (file: string) => path.resolve(__dirname, "../../../shared", file);

export const readShared = (file: string) => JSON.parse(fs.readFileSync(sharedPath(file), "utf8"));

export const testWithShared = (file: string) => (fs.existsSync(sharedPath(file)) ? test : test.skip);

export const describeWithShared = (file: string) => (fs.existsSync(sharedPath(file)) ? describe : describe.skip);
