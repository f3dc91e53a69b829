import type { z } from "zod";
import type { Health } from "./health/health";
import type { WarningId } from "./kinds/common/warnings";
import type { Platform, Release } from "./releases";
import type { LossRule, Risk } from "./risk";
import type { TextRule } from "./schema/facts";
import type { Footprint } from "./sizing/sizes";
import type { Fields, Path } from "../basics/values";

/** What a rule reports to. Paths start at the spec. */
export interface Check {
  readonly name: string;
  /** The tenant's namespace, where it is known. */
  readonly namespace?: string;
  readonly platform: Platform;
  /** Whether the user wrote the field, as opposed to getting its default. */
  isWritten(path: Path): boolean;
  /** Whether the user wrote something other than the default. An exported object has every default written. */
  isChosen(path: Path): boolean;
  error(path: Path, message: string): void;
  warn(id: WarningId, path: Path, message: string): void;
  /** Reports at `metadata.name`: an error, or with an id a warning. */
  refuseName(message: string, warningId?: WarningId): void;
  /** Visits each entry separately, so that an unknown value in one entry does not stop the check of the others. */
  each<T>(entries: readonly T[], visit: (item: T, index: number) => void): void;
  each<T>(entries: Readonly<Record<string, T>>, visit: (item: T, key: string) => void): void;
}

/**
 * A check across fields. It gets the spec with its defaults, and a `Secret` reads as placeholder text. It stops
 * silently when it reads a token or an invalid value, so keep each rule to one concern.
 */
export type Rule<Spec> = (spec: Spec, check: Check) => void;

/** A limit on the object's name that is below the API's, because a name derived from it must fit too. */
export interface NameLimit<Spec> {
  readonly longest: number;
  /** What happens past the limit: "the operator refuses it". */
  readonly consequence: string;
  /** Makes a longer name an error instead of a warning. */
  readonly isCertain?: boolean;
  /** The first release whose chart derives that name. */
  readonly since?: Release;
  readonly only?: { readonly wording: string; readonly applies: (spec: Spec) => boolean };
}

/** An object, as a kind's `services` and `secrets` functions receive it. */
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
  /** The Secret's keys. Empty if the Secret is not written for this spec. */
  readonly keys: readonly string[];
  /** Each key is a user's name, and its value that user's password. */
  readonly keyedByUser?: boolean;
  /** Set where the Secret is one user's alone. */
  readonly user?: string;
  /** Served only by the `tenantsecrets` API, not by a plain GET. */
  readonly tenantSecretsOnly?: boolean;
}

/** How a kind's clients sign in. */
export interface SignIn {
  /**
   * Whether a binding must name a user. With `optional`, the default is the built-in account. Absent if there are no
   * users.
   */
  readonly user?: "required" | "optional";
  /** The field that declares what `database` may name. */
  readonly databases?: string;
  /** A tenant may not read the passwords that are generated for users, so a user must set one. */
  readonly hidesPasswords?: true;
  /** The keys of the platform's Secret that a client needs in place of a password. */
  readonly copies?: readonly string[];
  /** The query of the URI. */
  readonly query?: (spec: Fields) => string;
}

/** Where `connect` has made a service reachable, and how to sign in to it. */
export interface ClientSettings {
  readonly url: string;
  readonly host: string;
  readonly port: string;
  readonly user?: string;
  readonly password?: string;
  readonly database?: string;
  /** The values that a binding's Secret would have. */
  readonly binding: Readonly<Partial<Record<string, string>>>;
}

/** What `connect` gives the programs that use a kind. */
export interface Client {
  /** The variables that those programs read. One that is `undefined` is removed from the environment. */
  readonly variables: (settings: ClientSettings) => Readonly<Record<string, string | undefined>>;
  /** The kind's own interactive client, which takes the password from `variables`. */
  readonly command?: (settings: ClientSettings) => readonly string[];
}

/** How to end the login of a user, in a kind that keeps it when the user leaves the spec. */
export interface LockOut {
  /** A password with `LOCK_MARK` and some of these random digits. Best a hash, so that reading it gives no login. */
  readonly password: (hex: string) => string;
  /** The user's other settings. */
  readonly settings?: Fields;
  /** The user also loses its roles in `databases`. */
  readonly takesRoles?: true;
  /** How long the operator may need after `Ready`, where a tenant cannot see it set the password. */
  readonly settleSeconds?: number;
}

/** Everything that is known about one kind. Functions get the spec with its defaults. */
export interface KindDeclaration<Schema extends z.ZodType, Spec = z.output<Schema>> {
  readonly kind: string;
  readonly plural: string;
  readonly prefix: string;
  /** The platforms that serve the kind. All platforms if omitted. */
  readonly platforms?: readonly Platform[];
  /** A cloud serves it only if its operator has switched it on. */
  readonly isOptional?: boolean;
  /** The `admin` role may not create it. */
  readonly needsSuperAdmin?: boolean;
  readonly schema: Schema;
  /** Adds what the chart merges into a spec as written, before Helm checks it. */
  readonly merged?: (written: Fields, platform: Platform) => Fields;
  /**
   * The fields, as dotted paths, in which `null` gives the same objects as leaving the field out. Helm removes the
   * default under a `null`, and most templates then fail or render something else.
   */
  readonly takesNull?: readonly string[];
  readonly nameLimits?: readonly NameLimit<Spec>[];
  readonly rules: readonly Rule<Spec>[];
  /**
   * Character rules that apply to a secret only if certain other fields are set. Gets the spec as written, with tokens.
   */
  readonly secretRules?: (written: Fields) => readonly { readonly path: Path; readonly text: readonly TextRule[] }[];
  /** What deleting the object destroys. Setting this makes the kind protected. */
  readonly data?: string;
  /**
   * The data inside the object, by the top-level field that declares it. Each name is protected under the key
   * `Kind/object/field/name`, which is a stored format.
   */
  readonly contents?: { readonly [Key in keyof Spec]?: (value: Spec[Key]) => readonly string[] };
  /** The other edits that destroy data. */
  readonly losses?: readonly LossRule<NoInfer<Spec>>[];
  /** The volume settings that the chart ignores with this spec, so that editing them is never refused. */
  readonly unread?: (spec: Spec) => readonly Path[];
  /** Risks that no single field's `onEdit` can see. */
  readonly risks?: (before: Spec, after: Spec, platform: Platform) => readonly Risk[];
  readonly footprint: (spec: Spec) => readonly Footprint[];
  /** What a healthy object reports, if not `MONITORED`. Gets the live spec, which may lack the defaults. */
  readonly health?: (name: string, spec: Fields) => Health;
  /** In-cluster Services by role. Clients connect to `primary`. */
  readonly services?: (instance: Instance<Spec>) => Readonly<Record<string, Service>>;
  /** The Secrets that the platform writes, by role. A client needs `credentials`. */
  readonly secrets?: (instance: Instance<Spec>) => Readonly<Record<string, ReadableSecret>>;
  /** What makes the platform fill those Secrets, where waiting may not be enough. */
  readonly secretsFilled?: string;
  /** How clients sign in. Without it, a binding has only the address. */
  readonly signIn?: SignIn;
  /** The scheme of a client's connection string, and the databases that a user may connect to. */
  readonly uri?: { readonly scheme: string; readonly databases?: (spec: Spec, user: string) => readonly string[] };
  readonly lockOut?: LockOut;
  readonly client?: Client;
  /** Why a tunnel to its `primary` Service cannot serve an object, if it cannot. */
  readonly noTunnel?: (spec: Spec) => string | undefined;
}

/** A kind as the code that serves all kinds sees it. */
export type Kind<Schema extends z.ZodType = z.ZodType, Name extends string = string> = KindDeclaration<
  Schema,
  Fields
> & {
  readonly kind: Name;
};

export function defineKind<Schema extends z.ZodType, const Name extends string>(
  declaration: KindDeclaration<Schema> & { readonly kind: Name },
): Kind<Schema, Name> {
  return declaration as unknown as Kind<Schema, Name>;
}
