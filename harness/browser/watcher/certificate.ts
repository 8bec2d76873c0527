import { createHash, generateKeyPairSync, webcrypto, type KeyObject } from 'node:crypto';

type KeyPair = { publicKey: KeyObject; privateKey: KeyObject };
type Credentials = { key: string; cert: string };

/** One throw-away key for the process. It is never stored, and only our own browser is told to trust it. */
let keys: KeyPair | undefined;
let credentials: Promise<Credentials> | undefined;

function keyPair(): KeyPair {
  return (keys ??= generateKeyPairSync('ec', { namedCurve: 'P-256' }));
}

/** What `--ignore-certificate-errors-spki-list` takes. With it, one certificate serves every host name. */
export function keyFingerprint(): string {
  return createHash('sha256')
    .update(keyPair().publicKey.export({ type: 'spki', format: 'der' }))
    .digest('base64');
}

/** The key with a certificate for it, made when the first HTTPS connection needs them. */
export function proxyCredentials(): Promise<Credentials> {
  return (credentials ??= certify(keyPair()));
}

async function certify({ publicKey, privateKey }: KeyPair): Promise<Credentials> {
  await import('reflect-metadata');
  const { X509CertificateGenerator } = await import('@peculiar/x509');
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const toWebKey = (key: KeyObject, use: 'verify' | 'sign'): Promise<webcrypto.CryptoKey> =>
    webcrypto.subtle.importKey('jwk', key.export({ format: 'jwk' }), algorithm, true, [use]);
  const pair = {
    publicKey: await toWebKey(publicKey, 'verify'),
    privateKey: await toWebKey(privateKey, 'sign'),
  };
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: 'CN=Stopline write watcher',
    signingAlgorithm: algorithm,
    keys: pair as CryptoKeyPair,
  });
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
    cert: certificate.toString('pem'),
  };
}
