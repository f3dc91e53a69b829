// A checksum of a generated value differs in every rendering, which hides whether anything else in it has changed. A
// rendering with constants in place of the generators tells. It is only compared, and never deployed.

/** Text for a call of each of Helm's generators. The call's own arguments follow it. */
const CONSTANTS: readonly (readonly [generators: RegExp, constant: string])[] = [
  [/^rand(?:AlphaNum|Alpha|Numeric|Ascii|Bytes)$/, 'printf "%0[1]*[1]d"'],
  [/^randInt$/, "min"],
  [/^(?:shuffle|htpasswd|bcrypt|encryptAES|genPrivateKey)$/, "print"],
  [/^gen(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?$/, 'dict "Cert" "certificate" "Key" "key"'],
  [/^uuidv4$/, '(print "00000000-0000-4000-8000-000000000000")'],
  [/^now$/, '(toDate "2006" "2000")'],
];

/** Quoted text, a field or a variable, or else the name of a function. */
const WORD = /"(?:[^"\\]|\\.)*"|`[^`]*`|[.$]?\w+/g;

export function pinGenerators(template: string): string {
  const pin = (word: string): string => CONSTANTS.find(([generators]) => generators.test(word))?.[1] ?? word;
  return template.replace(/\{\{.*?\}\}/gs, (action) => action.replace(WORD, pin));
}
