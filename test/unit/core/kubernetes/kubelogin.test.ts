import { cacheFaults } from "../../../../core/kubernetes/kubelogin";

const PARAMS = "--oidc-auth-request-extra-params";
const HEADER = "--oidc-request-header";
const NONE = "--token-cache-storage=none";

test.each([
  [`${PARAMS}=a=1 ${PARAMS}=b=2`, PARAMS],
  [`${PARAMS} a=1,b=2`, PARAMS],
  [`--grant-type=authcode-keyboard ${PARAMS}=a=1,b=2`, PARAMS],
  [`--grant-type=device-code ${HEADER}=a=1,b=2`, HEADER],
  [`--username=asked ${HEADER}=a=1 ${HEADER} b=2`, HEADER],
  [NONE, NONE],
])("%s defeats the token cache", (args, flag) => {
  expect(cacheFaults(args.split(" "))).toEqual([{ cause: expect.stringContaining(flag), remedy: expect.any(String) }]);
});

test.each([
  `${PARAMS}=a=1,2`,
  `${PARAMS}="a=1,b=2"`,
  `${PARAMS}=a=1 ${PARAMS}=a=2`,
  `${PARAMS}=a=1 ${HEADER}=b=2`,
  `--grant-type=device-code ${PARAMS}=a=1,b=2`,
  `--grant-type=client-credentials ${PARAMS}=a=1,b=2`,
  `--username=a --password=b ${NONE}`,
  `${NONE} --token-cache-storage=disk`,
])("%s needs no further login", (args) => {
  expect(cacheFaults(args.split(" "))).toEqual([]);
});
