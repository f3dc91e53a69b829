import { childOf, type Fields, listAt, valueAt } from "../basics/values";
import { BOOKKEEPING, MANIFEST_TYPE } from "../contract/addresses";
import type { Values } from "../contract/guard-hooks";
import type { ObjectDescription, StackDescription } from "../contract/stack-description";
import { parseBodyJson } from "../yaml/body-json";
import { expressionId, fillTemplate } from "./expressions";
import { GAP, withUnknowns } from "./template";

/** An object as the code declares it. */
export interface Declared extends ObjectDescription {
  /** Its `kubectl_manifest` in the configuration. */
  readonly block: Fields;
  /** Its `yaml_body`. Left out if a value is not known yet. */
  readonly body?: string;
  /** With `UNKNOWN` for each such value. */
  readonly manifest: Fields;
}

/** A stack's configuration, with the values that Terraform has computed so far. */
export interface Code {
  readonly stack: StackDescription;
  readonly objects: readonly Declared[];
  /** The addresses that are not deleted, although no object has them: they leave the state, move, or have a bare block. */
  readonly kept: ReadonlySet<string>;
  /** The namespaces that are made for the stack's charts. */
  readonly chartNamespaces: readonly string[];
  /** Set for a destroy, which declares no object and keeps no address. */
  readonly isDestroy?: true;
}

export function readCode(stack: StackDescription, config: Fields, values: Values): Code {
  const { chartNamespace: prefix } = BOOKKEEPING;
  const names = Object.keys(valueAt(config, ["resource", MANIFEST_TYPE]) ?? {});
  const described = new Set(stack.objects.map(({ address }) => address));
  const bare = names.map((name) => `${MANIFEST_TYPE}.${name}`).filter((address) => !described.has(address));
  return {
    stack,
    objects: stack.objects.map((object) => readDeclared(object, config, values)),
    kept: new Set([...findKeptAddresses(config), ...bare]),
    chartNamespaces: names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length)),
  };
}

export function destroyCode(stack: StackDescription): Code {
  return { stack, objects: [], kept: new Set(), chartNamespaces: [], isDestroy: true };
}

export function readDeclared(object: ObjectDescription, config: Fields, values: Values): Declared {
  const block = blockAt(config, object.address) ?? {};
  const text = fillTemplate(
    String(block.yaml_body),
    (expression, isInString) => values[expressionId(expression)] ?? (isInString ? GAP : `"${GAP}"`),
  );
  const manifest = parseBodyJson(text) as Fields;
  if (text.includes(GAP)) return { ...object, block, manifest: withUnknowns(manifest) as Fields };
  return { ...object, block, manifest, body: text };
}

/** The block that declares an address: a resource, or the module that it is in. */
export function blockAt(config: Fields, address: string): Fields | undefined {
  const path = address.split(/[.[]/, 2);
  return valueAt(config, path[0] === "module" ? path : ["resource", ...path]) as Fields | undefined;
}

/** Terraform deletes what a `removed` block does not spare, and what is moved to an address that nothing declares. */
export function findKeptAddresses(config: Fields): Set<string> {
  const kept = [
    ...listAt(config, ["removed"]).filter((block) => valueAt(block, ["lifecycle", "destroy"]) === false),
    ...listAt(config, ["moved"]).filter((block) => blockAt(config, String(childOf(block, "to")))),
  ];
  return new Set(kept.map((block) => String(childOf(block, "from"))));
}
