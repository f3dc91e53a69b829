import type { IConstruct } from "constructs";
import type { Fields } from "../../core/basics/values";
import type { Owner } from "../../core/contract/owner";
import type { Referent } from "../../core/contract/reference-hooks";
import type { ObjectDescription, StateDescription } from "../../core/contract/stack-description";
import type { Kind } from "../../core/platform/kind";
import type { Platform } from "../../core/platform/releases";
import type { JudgedToken, ObjectDefinition, Rendered } from "../objects/definition";
import type { Connection } from "./connection";
import type { StateProps } from "./state";

// The interfaces through which this folder's files see a stack and its objects, so that imports go one way. The classes
// that implement them document the members.

/** A stack's tenant, platform, connection and state store, as the user declared them. */
export interface Home {
  readonly tenant: string;
  readonly platform: Platform;
  readonly connection: Connection;
  readonly state: StateProps;
}

/** What a stack needs of a `ManagedObject`. */
export interface DeclaredObject extends IConstruct {
  readonly stack: DeclaredStack;
  readonly definition: ObjectDefinition;
  /** Set for a typed object. Only the object itself knows that of a generated kind. */
  readonly declaration?: Kind;
  readonly kind: string;
  readonly name: string;
  readonly key: string;
  readonly address: string;
  readonly isProtected: boolean;
  readonly isReplacedOnChange: boolean;
  readonly waitForReady: boolean;
  readonly rendered: Rendered;
  declaredKeys(): string[];
  judgedTokens(): JudgedToken[];
  describe(): ObjectDescription;
  complete(blocks: Record<string, Fields>): void;
}

/** What the parts of a stack need of their `DevSpaceStack`. */
export interface DeclaredStack extends IConstruct {
  readonly home: Home;
  readonly tenant: string;
  readonly platform: Platform;
  readonly clusterName: string | undefined;
  readonly state: StateDescription;
  readonly protect: boolean;
  readonly allowDestroy: readonly string[];
  readonly adopt: readonly string[];
  readonly forget: readonly string[];
  readonly owner: Owner;
  readonly projectId?: string;
  readonly previousProject?: string;
  readonly objects: readonly DeclaredObject[];
  readonly referents: ReadonlySet<Referent>;
  readonly siblings: readonly DeclaredStack[];
  keyProblem(key: string): string | undefined;
  isObjectKey(key: string): boolean;
  possibleAddresses(key: string): string[];
}

/** What a construct needs of its stack's `Policies`. */
export interface Exemptions {
  exempt(scope: IConstruct, id: string, reason: string, keys?: readonly string[]): void;
}
