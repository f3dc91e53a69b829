import { type Fields, valueAt } from "../../basics/values";
import { listOf } from "../../basics/wording";
import { KINDS } from "../catalogue";
import type { ClientSettings, Instance, Kind } from "../kind";
import { connectionUri } from "../outputs/connection-uri";
import type { Endpoint } from "../outputs/outputs";
import { atLeast } from "../releases";

/** How a program on this machine reaches a service and signs in. */
export interface Way extends Pick<ClientSettings, "binding" | "database"> {
  readonly kind: Kind;
  readonly instance: Instance<Fields>;
  /** On loopback. */
  readonly endpoint: Endpoint;
}

/** Why a tunnel cannot serve this object, if it cannot. */
export function tunnelObstacle({ client, noTunnel }: Kind, spec: Fields): string | undefined {
  const served = KINDS.filter((other) => other.client).map((other) => other.kind);
  return noTunnel?.(spec) ?? (client ? undefined : `it is no service for clients; name a ${listOf(served, "or")}`);
}

/** The variables for these services. Of two that set the same one the first wins, so each also gets `KIND_NAME_URL`. */
export function clientVariables(ways: readonly Way[]): Record<string, string | undefined> {
  const entries = ways.toReversed().flatMap((way) => {
    const settings = describe(way);
    const own = `${way.kind.kind}_${way.instance.name}_URL`.toUpperCase().replace(/\W/g, "_");
    return Object.entries({ ...way.kind.client?.variables(settings), [own]: settings.url });
  });
  return Object.fromEntries(entries);
}

/** The command that starts the kind's own client. Empty if it has none. */
export function clientCommand(way: Way): readonly string[] {
  return way.kind.client?.command?.(describe(way)) ?? [];
}

function describe({ kind, instance, endpoint, binding, database }: Way): ClientSettings {
  const { user = "", password = "" } = binding;
  const [scheme, query] = [kind.uri?.scheme ?? httpScheme(instance), kind.signIn?.query?.(instance.spec)];
  const url = connectionUri({ scheme, endpoint, user, password, database, query });
  const account = { user: user || undefined, password: password || undefined };
  return { url, host: endpoint.host, port: String(endpoint.port), ...account, database, binding };
}

/** Where a kind has `tls`, that follows `external` unless it is set. */
function httpScheme({ spec, platform }: Instance<Fields>): string {
  const hasTls = "tls" in spec && atLeast(platform, "1.5") && (valueAt(spec, ["tls", "enabled"]) ?? spec.external);
  return hasTls ? "https" : "http";
}
