import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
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

export async function createCertificates(directory: string): Promise<Certificates> {
  const ca = await issue(directory, "ca", `/CN=sandbox-${randomBytes(4).toString("hex")}`, [
    ["-addext", "basicConstraints=critical,CA:TRUE"],
    ["-addext", "keyUsage=critical,keyCertSign"],
  ]);
  const signed = ["-CA", ca.certFile, "-CAkey", ca.keyFile];
  const [serving, admin] = await Promise.all([
    issue(directory, "serving", "/CN=localhost", [
      signed,
      ["-addext", `subjectAltName=IP:${LOOPBACK},DNS:localhost`],
      ["-addext", "extendedKeyUsage=serverAuth"],
    ]),
    issue(directory, "admin", `/O=system:masters/CN=${CLUSTER_ADMIN}`, [
      signed,
      ["-addext", "extendedKeyUsage=clientAuth"],
    ]),
  ]);
  return { ca, serving, admin };
}

async function issue(directory: string, name: string, subject: string, options: string[][]): Promise<KeyPair> {
  const certFile = path.join(directory, `${name}.crt`);
  const keyFile = path.join(directory, `${name}.key`);
  const args = [
    ["req", "-x509", "-config", "/dev/null", "-days", "365", "-subj", subject, "-out", certFile],
    ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-noenc", "-keyout", keyFile],
    ...options,
  ];
  await promisify(execFile)(toolPath("openssl"), args.flat(), { env: {} });
  return { certFile, keyFile, cert: fs.readFileSync(certFile, "utf8"), key: fs.readFileSync(keyFile, "utf8") };
}
