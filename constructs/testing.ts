import type { IConstruct } from "constructs";
import { type Fields, isFields, isList, mapValues } from "../core/basics/values";
import { throwIfErrors } from "./findings";
import { ManagedObject } from "./objects/managed-object";
import { DevSpaceStack } from "./stack/stack";
import { Concatenation, Expression } from "./terraform/expression";
import { interpolated } from "./terraform/text";
import { peek } from "./app-state";

/** A manifest as a test sees it. `any` lets an assertion reach into it. */
export interface TestManifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly [field: string]: any;
}

/**
 * The manifests that a stack, or any construct in one, would send. It throws what synth would throw about them.
 * A token or a `Secret` reads as its Terraform expression, such as `"${var.pg_password}"`.
 */
export function manifestsOf(scope: IConstruct): TestManifest[] {
  return peek(scope, () => checkedManifests(scope));
}

function checkedManifests(scope: IConstruct): TestManifest[] {
  const rendered = scope.node.findAll().flatMap((node) => (node instanceof ManagedObject ? [node.rendered] : []));
  const stacks = new Set(
    [...scope.node.scopes, ...scope.node.findAll()].filter((node) => node instanceof DevSpaceStack),
  );
  const changed = [...stacks].flatMap(({ rechecks }) => rechecks.flatMap((recheck) => recheck() ?? []));
  throwIfErrors([
    ...[...stacks].flatMap((stack) => stack.reportedIn(scope)),
    ...changed.filter(({ source }) => source.node.scopes.includes(scope)),
    ...rendered.flatMap(({ findings }) => findings),
  ]);
  return rendered.map(({ manifest }) => readable(manifest) as Fields as TestManifest);
}

function readable(value: unknown): unknown {
  if (value instanceof Expression) return interpolated(value.code);
  if (value instanceof Concatenation) return value.parts.map(readable).join("");
  if (isList(value)) return value.map(readable);
  return isFields(value) ? mapValues(value, readable) : value;
}
