import { describeAnswer } from "../../../../client/api/reasons";

const PATH = "/apis/apps.cozystack.io/v1alpha1/namespaces/tenant-acme/postgreses/db";
const status = (details?: object) => JSON.stringify({ kind: "Status", message: "no", details });

test.each([
  [404, status({ name: "db" }), "absent"],
  [404, status({ name: "tenant-acme" }), "unserved"],
  [404, status({}), "unserved"],
  [404, "404 page not found\n", "unserved"],
  [404, "<html>Not Found</html>", "unavailable"],
  [503, status({ name: "db" }), "unavailable"],
  [500, "", "unavailable"],
  [429, status(), "unavailable"],
  [401, status(), "signedOut"],
  [403, status({ name: "db" }), "forbidden"],
  [409, status({ name: "db" }), "conflict"],
  [422, status({ name: "db" }), "refused"],
])("%i with %j means %s", (code, text, reason) => {
  expect(describeAnswer({ status: code, text } as any, PATH).reason).toBe(reason);
});
