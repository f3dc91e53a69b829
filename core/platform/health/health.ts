/** What a healthy object of a kind reports. `Ready` covers its Helm release, and `WorkloadsReady` its monitors. */
export interface Health {
  /** Whether the object's monitors must count enough ready pods: always, only if it has monitors, or never. */
  readonly pods: "required" | "if-monitored" | "ignored";
  /** A monitor that selects no pod, and so keeps `WorkloadsReady` false. */
  readonly brokenMonitor?: string;
  /** Whether the object may be stopped on purpose. From 1.5 Helm waits for it to run, so each attempt can time out. */
  readonly mayBeIdle?: boolean;
  /** The message for an object whose `required` monitors are missing. */
  readonly whenUnmonitored?: string;
}

/** What most kinds report, and what a kind that the model does not know is taken to. */
export const MONITORED: Health = { pods: "if-monitored" };

export const IDLE: Health = { pods: "ignored", mayBeIdle: true };
