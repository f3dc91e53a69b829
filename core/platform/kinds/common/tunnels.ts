// Why a tunnel to one address cannot serve a kind.

export const IS_PUBLIC = "it has a public address, and needs no tunnel; `credentials` prints how to sign in";

export function redirectsTo(server: string): string {
  return `its clients go on to ${server} by an address inside the cloud; run them on one of the tenant's machines or clusters`;
}
