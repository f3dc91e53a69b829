import { helmTemplate, type Run } from "../../../../../core/workload/charts/chart";

test("values reach Helm with a final line break, without which it drops those of 4096 bytes", () => {
  const inputs: string[] = [];
  const run: Run = (_command, _args, { input }) => {
    inputs.push(input);
    return { status: 0, stdout: Buffer.from(""), stderr: Buffer.from("") };
  };
  const release = {
    chart: "/chart",
    name: "a",
    namespace: "a",
    valuesFiles: [],
    apiVersions: [],
    branchesOnUpgrade: false,
  };
  helmTemplate(run, release, '{"a":1}');
  expect(inputs).toEqual(['{"a":1}\n']);
});
