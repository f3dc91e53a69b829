import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Duplex } from "node:stream";
import { SSH } from "../packages";
import { ordinaryUser, runProgram } from "../servers/programs";
import { LOOPBACK } from "../servers/server";
import { bundleDirectory, toolPath } from "../tools";

/** It takes the machine's keys, forwards TCP, and runs no command. */
const OPTIONS = {
  AuthenticationMethods: "publickey",
  AuthorizedKeysFile: "authorized_keys",
  // It would refuse any file under /tmp.
  StrictModes: "no",
  MaxSessions: "0",
  AllowTcpForwarding: "local",
  AllowStreamLocalForwarding: "no",
};

/** The real sshd of one machine. Each connection is a process of its own, so it listens on no port. */
export class Sshd {
  private home?: Promise<string>;

  constructor(
    private readonly parent: string,
    private readonly login: string,
    private readonly keys: readonly string[],
  ) {}

  /** Opens a connection, which may forward to these loopback ports and nowhere else. */
  async accept(ports: readonly number[]): Promise<Duplex> {
    const home = await (this.home ??= this.createHome());
    const options = { ...OPTIONS, PermitOpen: ports.map((port) => `${LOOPBACK}:${port}`).join(" ") || "none" };
    const args = [
      ...["-i", "-f", "/dev/null", "-h", path.join(home, "host_key"), "-E", path.join(home, "sshd.log")],
      ...Object.entries(options).map(([name, value]) => `-o${name}=${value}`),
    ];
    const env = {
      LD_PRELOAD: path.join(bundleDirectory(SSH), "lib", "libnss_wrapper.so"),
      NSS_WRAPPER_PASSWD: path.join(home, "passwd"),
      NSS_WRAPPER_GROUP: path.join(home, "group"),
    };
    const [command, ...rest] = [...ordinaryUser().launcher, toolPath("sshd", SSH)];
    const child = spawn(command, [...rest, ...args], { env, stdio: ["pipe", "pipe", "ignore"] });
    return Duplex.from({ writable: child.stdin, readable: child.stdout });
  }

  private async createHome(): Promise<string> {
    const home = fs.mkdtempSync(path.join(this.parent, "machine-"));
    const { uid, gid } = ordinaryUser();
    const files = {
      passwd: [`${this.login}:*:${uid}:${gid}::${home}:/bin/sh`],
      group: [`${this.login}:*:${gid}:`],
      authorized_keys: this.keys,
    };
    for (const [name, lines] of Object.entries(files)) fs.writeFileSync(path.join(home, name), `${lines.join("\n")}\n`);
    await runProgram(toolPath("ssh-keygen", SSH), ["-q", "-t", "ed25519", "-N", "", "-f", "host_key"], { cwd: home });
    return home;
  }
}
