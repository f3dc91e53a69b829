import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, resolve } from "node:path";
import { expandHome } from "../../../core/basics/home";
import { type Kubeconfig, parseKubeconfig } from "../../../core/kubernetes/kubeconfig";
import type { KubeconfigDescription } from "../../../core/contract/stack-description";
import { UserError } from "../../../core/basics/user-error";
import { didYouMean, quote } from "../../../core/basics/wording";
import { systemReason } from "../manifest-files";

export interface KubeconfigFile {
  readonly file: string;
  readonly config: Kubeconfig;
}

/** Reads a kubeconfig. If the file is missing, the error names another file that has `context`, if there is one. */
export function readKubeconfig(path: string, context: string): KubeconfigFile {
  const file = expandHome(path, homedir());
  if (existsSync(file)) return { file, config: parse(file) };
  if (file.split(delimiter).some((part) => existsSync(part))) {
    throw new UserError(
      `${file} is a list of files, and the provider reads only one; name the issued kubeconfig alone`,
    );
  }
  const other = fileWithContext(context);
  const remedy = other
    ? `${other} has the context ${quote(context)}, so name that file in the connection`
    : "save the kubeconfig that you were issued there, or give the connection your file's path";
  throw new UserError(`the kubeconfig ${file} does not exist; ${remedy}`);
}

/** The kubeconfig of a connection, which must have its context. */
export function readConnectionKubeconfig({ path, context }: KubeconfigDescription): KubeconfigFile {
  const { file, config } = readKubeconfig(path, context);
  const contexts = config.contexts?.map(({ name }) => name) ?? [];
  if (contexts.includes(context)) return { file, config };
  const remedy =
    contexts.length > 0
      ? `set the connection's context: ${didYouMean(context, contexts)}`
      : "replace the file with the kubeconfig that you were issued";
  throw new UserError(`${file} has no context ${quote(context)}; ${remedy}`);
}

function parse(file: string): Kubeconfig {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UserError(
      `the kubeconfig ${file} cannot be read (${systemReason(error)}); check the path and the file's permissions`,
    );
  }
  return parseKubeconfig(bytes, file);
}

/** Searches kubectl's kubeconfigs for a context. Stacks do not use those files, so this is only for a hint. */
function fileWithContext(context: string): string | undefined {
  const paths = (process.env.KUBECONFIG ?? "~/.kube/config").split(delimiter);
  const files = paths.map((path) => resolve(expandHome(path, homedir())));
  return files.find((file) => {
    try {
      return parse(file).contexts?.some(({ name }) => name === context);
    } catch {
      return false;
    }
  });
}
