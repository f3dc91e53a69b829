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

/** The Service behind which kube-apiserver finds Cozystack's API server. */
export const API_SERVICE = { name: "cozystack-api", namespace: "cozy-system" };

export async function createCertificates(directory: string): Promise<Certificates> {
  const ca = await issue(directory, "ca", `/CN=sandbox-${randomBytes(4).toString("hex")}`, [
    ["-addext", "basicConstraints=critical,CA:TRUE"],
    ["-addext", "keyUsage=critical,keyCertSign"],
  ]);
  const serving = await issue(directory, "serving", "/CN=localhost", [
    signedBy(ca),
    ["-addext", `subjectAltName=IP:${LOOPBACK},DNS:localhost,DNS:${API_SERVICE.name}.${API_SERVICE.namespace}.svc`],
    ["-addext", "extendedKeyUsage=serverAuth"],
  ]);
  return { ca, serving, admin: await issueClient(directory, ca, CLUSTER_ADMIN) };
}

/** A client certificate for a user who may do anything. */
export function issueClient(directory: string, ca: KeyPair, user: string): Promise<KeyPair> {
  const usage = ["-addext", "extendedKeyUsage=clientAuth"];
  return issue(directory, user, `/O=system:masters/CN=${user}`, [signedBy(ca), usage]);
}

function signedBy(ca: KeyPair): string[] {
  return ["-CA", ca.certFile, "-CAkey", ca.keyFile];
}

async function issue(directory: string, name: string, subject: string, options: string[][]): Promise<KeyPair> {
  const args = [
    ["req", "-x509", "-config", "/dev/null", "-days", "365", "-subj", subject],
    ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-noenc", "-keyout", "-"],
    ...options,
  ];
  const { stdout } = await promisify(execFile)(toolPath("openssl"), args.flat(), { env: {} });
  const [key = "", cert = ""] = stdout.split(/(?=-----BEGIN CERTIFICATE)/);
  // Written here and not by openssl, so that no file can appear while a stopping sandbox removes its directory.
  const [certFile, keyFile] = [path.join(directory, `${name}.crt`), path.join(directory, `${name}.key`)];
  fs.writeFileSync(certFile, cert);
  fs.writeFileSync(keyFile, key, { mode: 0o600 });
  return { cert, key, certFile, keyFile };
}
