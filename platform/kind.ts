import type { z } from "zod";
import type { WarningId } from "./kinds/common/warnings";
import type { Platform } from "./releases";
import type { Risk } from "./risk";
import type { TextRule } from "./schema/facts";
import type { Footprint } from "./sizes";
import type { Fields, Path } from "./values";

/** What a rule reports to. Paths start at the spec. */
export interface Check {
  readonly name: string;
  /** The tenant's namespace, where it is known. */
  readonly namespace?: string;
  readonly platform: Platform;
  /** Whether the user wrote the field, as opposed to getting its default. */
  isWritten(path: Path): boolean;
  error(path: Path, message: string): void;
  warn(id: WarningId, path: Path, message: string): void;
  /** Reports at `metadata.name`: an error, or with an id a warning. */
  refuseName(message: string, warningId?: WarningId): void;
  /** Visits each entry by itself, so that an unknown value in one does not stop the others being checked. */
  each<T>(entries: readonly T[], visit: (item: T, index: number) => void): void;
  each<T>(entries: Readonly<Record<string, T>>, visit: (item: T, key: string) => void): void;
}

/**
 * A rule across fields. It sees the spec with its defaults, and ends silently where it reads a token or a value that
 * is already in error, so keep each rule to one concern. A `Secret` reads as some text.
 */
export type Rule<Spec> = (spec: Spec, check: Check) => void;

/** A name length below the API's, past which a name that is derived from the object's no longer fits. */
export interface NameLimit<Spec> {
  readonly longest: number;
  /** What happens past the limit: "the operator refuses it". */
  readonly consequence: string;
  /** Makes a longer name an error instead of a warning. */
  readonly isCertain?: boolean;
  readonly only?: { readonly wording: string; readonly applies: (spec: Spec) => boolean };
}

/** An object whose outputs are asked for. */
export interface Instance<Spec> {
  readonly name: string;
  /** The kind's prefix and the name: how the names of the object's Services and Secrets start. */
  readonly release: string;
  readonly spec: Spec;
  readonly platform: Platform;
}

export interface Service {
  readonly name: string;
  readonly port: number;
}

/** A Secret that the platform writes and the `use` role may read. */
export interface ReadableSecret {
  readonly name: string;
  /** None means that the Secret is not written. */
  readonly keys: readonly string[];
  /** Each key is a user's name, and its value that user's password. */
  readonly keyedByUser?: boolean;
  /** Served only by the `tenantsecrets` API, not by a plain GET. */
  readonly tenantSecretsOnly?: boolean;
}

/** Everything that is known about one kind. Functions get the spec with its defaults. */
export interface KindDeclaration<Schema extends z.ZodType, Spec = z.output<Schema>> {
  readonly kind: string;
  readonly plural: string;
  readonly prefix: string;
  /** The platforms that serve it; all of them when left out. */
  readonly platforms?: readonly Platform[];
  /** The `admin` role may not create it. */
  readonly needsSuperAdmin?: boolean;
  readonly schema: Schema;
  /** Adds what the chart merges into a spec as written, before Helm checks it. */
  readonly merged?: (written: Fields, platform: Platform) => Fields;
  readonly nameLimits?: readonly NameLimit<Spec>[];
  readonly rules: readonly Rule<Spec>[];
  /** Character rules that a secret has only beside certain other fields. It gets the spec as written, tokens and all. */
  readonly secretRules?: (written: Fields) => readonly { readonly path: Path; readonly text: readonly TextRule[] }[];
  /** What deleting the object destroys. A kind that has this is protected. */
  readonly data?: string;
  /**
   * The data inside the object, by the top-level field that declares it. Each name is protected under the key
   * `Kind/object/field/name`, which is a stored format.
   */
  readonly contents?: { readonly [Key in keyof Spec]?: (value: Spec[Key]) => readonly string[] };
  /** Risks that no single field's `onEdit` can see. */
  readonly risks?: (before: Spec, after: Spec, platform: Platform) => readonly Risk[];
  readonly footprint: (spec: Spec) => readonly Footprint[];
  /** In-cluster Services by role. Clients connect to `primary`. */
  readonly services?: (instance: Instance<Spec>) => Readonly<Record<string, Service>>;
  /** By role. `credentials` is the one that a client needs. */
  readonly secrets?: (instance: Instance<Spec>) => Readonly<Record<string, ReadableSecret>>;
  /** How a client's connection string starts, and the databases that it may end in for a user. */
  readonly uri?: { readonly scheme: string; readonly databases?: (spec: Spec, user: string) => readonly string[] };
}

/** A kind as the code that serves all kinds sees it. */
export type Kind<Schema extends z.ZodType = z.ZodType> = KindDeclaration<Schema, Fields>;

export function defineKind<Schema extends z.ZodType>(declaration: KindDeclaration<Schema>): Kind<Schema> {
  return declaration as unknown as Kind<Schema>;
}
