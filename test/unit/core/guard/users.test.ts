import { judge } from "../../../../core/guard/rules";
import { findDepartures } from "../../../../core/guard/rules/users";
import { ownerMarks } from "../../../../core/contract/owner";
import { findKind } from "../../../../core/platform/catalogue";
import { lockOutPatch } from "../../../../core/platform/lock-out";
import { factsOf, US } from "../../../support/facts";
import { live, version } from "../review/subjects";

const HEX = "0123456789abcdef".repeat(4);
const BOTH = { users: { web: {}, etl: {} } };
const ONE = { users: { web: {} } };

function edit(kind: string, sent: object, code: object, { spec = sent, ready = "True" } = {}) {
  const object = live(version(kind, sent, { name: "a", metadata: { annotations: ownerMarks(US) } }), spec);
  const status = { conditions: [{ type: "Ready", status: ready }] };
  return factsOf({ code: { [`${kind}/a`]: code }, live: [{ ...object, status }], held: [`${kind}/a`] });
}

const refusals = (facts) => judge(facts).flatMap(({ code, refused }) => (refused ? code : []));

test("a removed user is locked out where the platform would keep its login", () => {
  const leaving = (kind: string) => findDepartures(edit(kind, BOTH, ONE)).flatMap(({ users }) => users);
  expect(["Postgres", "NATS", "MongoDB", "RabbitMQ"].map(leaving)).toEqual([["etl"], ["etl"], ["etl"], []]);
  // An apply does not remove what the dashboard has added.
  expect(findDepartures(edit("Postgres", ONE, { ...ONE, size: "20Gi" }, { spec: BOTH }))).toEqual([]);
});

test("a lock-out sets a hash where the service takes one, and keeps the role that MongoDB's chart needs", () => {
  const spec = { ...BOTH, databases: { shop: { roles: { admin: ["web", "etl"], readonly: ["etl"] } } } };
  const patchOf = (kind: string) => lockOutPatch(findKind(kind)!.lockOut!, spec, ["etl"], () => HEX);
  const verifier = expect.stringMatching(/^SCRAM-SHA-256\$4096:\w{12}\$\w{43}=:\w{43}=$/);
  expect(["Postgres", "NATS", "MongoDB"].map(patchOf)).toEqual([
    {
      users: { etl: { password: verifier, replication: false } },
      databases: { shop: { roles: { admin: ["web"], readonly: [] } } },
    },
    { users: { etl: { password: expect.stringMatching(/^\$2a\$11\$\w{53}$/) } } },
    { users: { etl: { password: `LockedOut${HEX}` } } },
  ]);
});

test("a removal waits until a failed object has been fixed", () => {
  expect(refusals(edit("NATS", BOTH, ONE))).toEqual([]);
  expect(refusals(edit("NATS", BOTH, ONE, { ready: "False" }))).toEqual(["cannot-lock-out"]);
  expect(refusals(edit("NATS", BOTH, { ...BOTH, replicas: 3 }, { ready: "False" }))).toEqual([]);
});

test("a user that was locked out either goes, or gets a new password", () => {
  const spec = { users: { web: {}, etl: { password: findKind("Postgres")!.lockOut!.password(HEX) } } };
  const codes = [BOTH, ONE, { users: { web: {}, etl: { password: "new" } } }];
  expect(codes.map((code) => refusals(edit("Postgres", BOTH, code, { spec })))).toEqual([["locked-user"], [], []]);
});
