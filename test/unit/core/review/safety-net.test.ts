import { withSafetyNets } from "../../../../core/review/safety-net";
import { review } from "../../../../core/review/review";
import { hoursAgo, liveObject, NOW } from "../../../support/backups";
import { STACK, version } from "./subjects";

test("a review says that removing a Plan stops backups, and misses nothing in its estimate", () => {
  const before = version("Plan", {});
  const { risks, warnings } = review(STACK, [{ key: "Plan/x", action: "destroy", before }]);
  expect(risks).toEqual([
    { risk: "disrupts", object: "Plan/x", message: expect.stringContaining("backups stop"), refused: false },
  ]);
  expect(warnings).toEqual([]);
});

describe("the safety net", () => {
  const risk = (object: string, name = "destroys") => ({ risk: name, object, message: "", refused: false });
  const report = (parts: object): any => ({ risks: [], changes: [], drift: [], warnings: [], ...parts });
  const known = new Map([["Postgres/db", { name: "b1", takenAt: hoursAgo(7) }]]);
  const nets = (parts: object, backups: any, subjects: any[] = []) =>
    withSafetyNets(report(parts), subjects, backups, NOW).risks.map(({ backup }) => backup?.message);

  test("stands beside each risk that destroys, and no other", () => {
    const risks = [risk("Postgres/db"), risk("MariaDB/db"), risk("Kafka/bus"), risk("Postgres/db", "disrupts")];
    expect(nets({ risks }, known)).toEqual([
      "the newest good one is 7 hours old",
      "none",
      "none; the platform has no driver for Kafka",
      undefined,
    ]);
    expect(nets({ risks: [risks[0]] }, "forbidden")).toEqual(["unknown; this identity cannot read backups"]);
    expect(nets({ risks: [risk("Namespace/shop")], cluster: { name: "main" } }, known)).toEqual([
      expect.stringContaining("inside a cluster"),
    ]);
  });

  test("does not deny the backups that an object takes by its own settings", () => {
    const live = liveObject("MariaDB/db", { backup: { enabled: true, schedule: "0 2 * * *" } });
    expect(nets({ risks: [risk("MariaDB/db")] }, known, [{ key: "MariaDB/db", live }])).toEqual([
      expect.stringContaining("its own backup settings"),
    ]);
  });

  test("warns of a new Postgres whose name has an archive", () => {
    const changes = ["Postgres/db", "Postgres/fresh"].map((object) => ({ object, action: "create" }));
    expect(withSafetyNets(report({ changes }), [], known, NOW).warnings).toEqual([
      expect.stringMatching(/^Postgres\/db has backups from an earlier Postgres of that name/),
    ]);
  });
});
