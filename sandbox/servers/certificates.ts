import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { toolPath } from "../tools";
import { LOOPBACK } from "./server";

/** A certificate and its key, as PEM and as files. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
  readonly certFile: string;
  readonly keyFile: string;
}

/** What one API server and its cluster admin need. */
export interface Certificates {
  readonly ca: KeyPair;
  readonly serving: KeyPair;
  readonly admin: KeyPair;
}

export const CLUSTER_ADMIN = "cluster-admin";

export function createCertificates(directory: string): Certificates {
  const ca = issue(directory, "ca", `/CN=sandbox-${randomBytes(4).toString("hex")}`, [
    ["-addext", "basicConstraints=critical,CA:TRUE"],
    ["-addext", "keyUsage=critical,keyCertSign"],
  ]);
  const signed = ["-CA", ca.certFile, "-CAkey", ca.keyFile];
  const serving = issue(directory, "serving", "/CN=localhost", [
    signed,
    ["-addext", `subjectAltName=IP:${LOOPBACK},DNS:localhost`],
    ["-addext", "extendedKeyUsage=serverAuth"],
  ]);
  const admin = issue(directory, "admin", `/O=system:masters/CN=${CLUSTER_ADMIN}`, [
    signed,
    ["-addext", "extendedKeyUsage=clientAuth"],
  ]);
  return { ca, serving, admin };
}

function issue(directory: string, name: string, subject: string, options: string[][]): KeyPair {
  const certFile = path.join(directory, `${name}.crt`);
  const keyFile = path.join(directory, `${name}.key`);
  const args = [
    ["req", "-x509", "-config", "/dev/null", "-days", "365", "-subj", subject, "-out", certFile],
    ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-noenc", "-keyout", keyFile],
    ...options,
  ];
  // Synchronous, so that no file can appear while a stopping sandbox removes its directory.
  execFileSync(toolPath("openssl"), args.flat(), { env: {}, stdio: "pipe" });
  return { certFile, keyFile, cert: fs.readFileSync(certFile, "utf8"), key: fs.readFileSync(keyFile, "utf8") };
}
