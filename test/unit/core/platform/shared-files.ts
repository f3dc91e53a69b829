import fs from "node:fs";
import path from "node:path";

/** Reference material that may lie beside the checkout. */
export const SHARED = path.resolve(__dirname, "../../../../../shared");

export const testWithShared = fs.existsSync(SHARED) ? test : test.skip;

export const readShared = (file: string) => JSON.parse(fs.readFileSync(path.join(SHARED, file), "utf8"));
