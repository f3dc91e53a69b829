import { quote } from "../../../basics/wording";

/** The chart refuses these, since each can run code on the server. */
const RUNS_CODE = new Set([
  ...["archive_command", "restore_command", "ssl_passphrase_command", "archive_cleanup_command"],
  ...["recovery_end_command", "dynamic_library_path"],
  ...["local_preload_libraries", "session_preload_libraries", "shared_preload_libraries"],
]);

/** CloudNativePG 1.27 and 1.28 keep these to themselves. */
const OPERATORS_OWN = new RegExp(
  `^(${[
    "allow_system_table_mods|archive_mode|bonjour(_name)?|cluster_name|data_sync_retry|event_source|hot_standby",
    "(config|external_pid|hba|ident|promote_trigger)_file|(data|stats_temp)_directory|temp_tablespaces|jit_provider",
    "listen_addresses|port|unix_socket_\\w+|primary_(conninfo|slot_name)|recovery_target\\w*|recovery_min_apply_delay",
    "logging_collector|log_(destination|directory|file_mode|filename|rotation_\\w+|truncate_on_rotation)|syslog_\\w+",
    "ssl(_(ca|cert|crl|dh_params|key)_file|_ecdh_curve|_passphrase_command_supports_reload|_prefer_server_ciphers)?",
    "restart_after_crash|synchronous_standby_names|synchronized_standby_slots",
    "pg_failover_slots\\.(primary_dsn|standby_slot_names)",
  ].join("|")})$`,
);

/** The operator accepts one of its own parameters if it has the value that the operator gives it anyway. */
const OPERATORS_VALUES = new Set([
  ...["archive_mode=on", "hot_standby=true", "listen_addresses=*", "port=5432", "restart_after_crash=false", "ssl=on"],
  ...["logging_collector=on", "log_destination=csvlog", "log_directory=/controller/log", "log_filename=postgres"],
  ...["log_rotation_age=0", "log_rotation_size=0", "log_truncate_on_rotation=false"],
]);

export function isOperatorsParameter(name: string): boolean {
  return OPERATORS_OWN.test(name.toLowerCase());
}

/** Why the chart or the operator refuses this entry of `postgresql.parameters`, if one of them does. */
export function parameterRefusal(name: string, readValue: () => string | number | undefined): string | undefined {
  if (RUNS_CODE.has(name.toLowerCase())) return `${quote(name)} can run code, so the chart refuses it; remove it`;
  if (!isOperatorsParameter(name) || OPERATORS_VALUES.has(`${name}=${String(readValue())}`)) return undefined;
  return `${quote(name)} is set by the operator, which refuses another value; remove it`;
}
