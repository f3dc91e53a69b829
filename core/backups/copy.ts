import { childOf, type Fields, isFields, mapValues, withValueAt } from "../basics/values";
import { findKind } from "../platform/catalogue";
import { refusal } from "../platform/backups/choice";
import { checkName } from "../platform/check/metadata";
import { checkSpec } from "../platform/check/spec";
import type { Kind } from "../platform/kind";
import { keyOf, type RestoreEvidence, type RestoreRequest } from "./restore-request";
import { withoutEmpty } from "./restored";
import { readShape } from "./shape";

/**
 * The spec of a new object for the source's data: private, with one instance where the kind allows that, and with no
 * backups of its own. `saved` is the source's shape, if that is known.
 */
export function planCopy(
  { source, target }: RestoreRequest,
  saved: Fields | undefined,
  evidence: RestoreEvidence,
): Fields {
  const { stack } = evidence;
  const kind = findKind(target.kind) as Kind;
  const present = evidence.source?.spec ?? evidence.declared;
  const shape = saved ?? (present && readShape(source.kind, present, stack.platform));
  if (!shape) {
    throw refusal(
      `${keyOf(source)} is gone, and nothing records its version and size; deploy ${keyOf(target)} with those, and leave out --create`,
    );
  }
  const spec = {
    ...shape,
    ...(target.kind === "FoundationDB" ? {} : { replicas: 1 }),
    // The driver for Postgres writes these itself.
    ...(target.kind === "MariaDB" ? readAccess(present) : {}),
  };

  const problems = [
    ...checkName(target.name, kind),
    ...checkSpec(kind, target.name, spec, stack.platform, stack.tenant),
  ];
  const misnamed = problems.find(({ severity, path }) => severity === "error" && path[0] === "metadata");
  if (misnamed) throw refusal(`${keyOf(target)} cannot be created: ${misnamed.message}`);
  return spec;
}

/** A spec's databases and users, without their passwords. */
function readAccess(spec: Fields | undefined): Fields {
  const entriesOf = (field: string): Fields => {
    const map = childOf(spec, field);
    return isFields(map) ? map : {};
  };
  return {
    databases: mapValues(entriesOf("databases"), withoutEmpty),
    users: mapValues(entriesOf("users"), (user) => withValueAt(user, ["password"], undefined)),
  };
}
