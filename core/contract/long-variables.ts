import { gunzipSync } from "node:zlib";

// A provisioner can give a hook nothing but environment variables, and each of those holds at most 128 KiB on Linux and
// 32 KiB on Windows. So a value that grows with the stack is compressed, and sent in parts named NAME_0, NAME_1 and so on.

const LONG_VARIABLES: readonly string[] = ["DEVSPACE_PLACES"];
const PART_LENGTH = 30_000;

export function isLongVariable(name: string): boolean {
  return LONG_VARIABLES.includes(name);
}

/** The Terraform expression for the map of a long variable's parts. `value` is an expression too. */
export function partsExpression(name: string, value: string): string {
  const part = `"${name}_\${index}" => substr(text, start, ${PART_LENGTH})`;
  return `[for text in [base64gzip(${value})] : { for index, start in range(0, length(text), ${PART_LENGTH}) : ${part} }][0]`;
}

/** The environment, with each long variable put together again. */
export function withPartsJoined(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const joined = LONG_VARIABLES.flatMap((name) => {
    const parts: string[] = [];
    for (let part; (part = environment[`${name}_${parts.length}`]) !== undefined;) parts.push(part);
    return parts.length > 0 ? [[name, gunzipSync(Buffer.from(parts.join(""), "base64")).toString()] as const] : [];
  });
  return { ...environment, ...Object.fromEntries(joined) };
}
