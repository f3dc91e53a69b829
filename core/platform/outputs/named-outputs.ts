import { childOf, type Fields } from "../../basics/values";
import { quote } from "../../basics/wording";
import type { Instance, Kind, ReadableSecret } from "../kind";
import { namesOf } from "../kinds/common/edits";
import { instanceOf } from "./outputs";
import type { Platform } from "../releases";
import { fieldOf } from "../schema/field";
import { ifKnown, Unknown, unlessMalformed } from "../spec";

/** Names one output of an object, so that synth can ask a hook for it. */
export interface NamedOutput {
  readonly type: "service" | "port" | "secret" | "userSecret" | "subnet" | "version";
  /** The role of the Service or Secret, or the name of the user or subnet. Empty for `version`. */
  readonly of: string;
}

type Reader = (kind: Kind, instance: Instance<Fields>, of: string) => unknown;

const READERS: Readonly<Record<NamedOutput["type"], Reader>> = {
  service: (kind, instance, role) => kind.services?.(instance)[role]?.name,
  port: (kind, instance, role) => kind.services?.(instance)[role]?.port,
  secret: (kind, instance, role) => kind.secrets?.(instance)[role]?.name,
  userSecret: (kind, instance, user) => secretOfUser(kind, instance, user)?.name,
  subnet: (_kind, { spec }, name) => namesOf(spec.subnets).find((declared) => declared === name),
  version: (_kind, { spec }) => childOf(spec, "version"),
};

/** The output as text. It is `undefined` if the object has no such output, or if the output depends on a token. */
export function readOutput(kind: Kind, instance: Instance<Fields>, { type, of }: NamedOutput): string | undefined {
  const value = unlessMalformed(() => ifKnown(() => READERS[type](kind, instance, of)));
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** An output's value if it depends only on the object's name, and not on its spec. Otherwise `undefined`. */
export function fixedOutput(kind: Kind, name: string, platform: Platform, output: NamedOutput): string | undefined {
  return readOutput(kind, instanceOf(kind, name, sampleSpec(kind, output), platform), output);
}

/** No spec changes a port or a Secret's name, so any spec that has the output will do for those. */
function sampleSpec(kind: Kind, { type, of }: NamedOutput): Fields {
  if (type === "port" || type === "secret") return {};
  if (type === "userSecret") return { users: { [of]: {} } };
  if (type === "subnet") return { subnets: [{ name: of }] };
  const root = fieldOf(kind.schema);
  return Object.fromEntries([...(root.type === "object" ? root.fields.keys() : [])].map((key) => [key, new Unknown()]));
}

/** `endpoint "primary"`, `subnet "backend"` */
export function describeOutput({ type, of }: NamedOutput): string {
  const nouns = { service: "endpoint", port: "endpoint", secret: "Secret", userSecret: "user", subnet: "subnet" };
  return type === "version" ? type : `${nouns[type]} ${quote(of)}`;
}

/** The Secret that has this user's password or keys. */
export function secretOfUser(kind: Kind, instance: Instance<Fields>, user: string): ReadableSecret | undefined {
  return Object.values(kind.secrets?.(instance) ?? {}).find((secret) =>
    secret.keyedByUser ? secret.keys.includes(user) : secret.user === user,
  );
}
