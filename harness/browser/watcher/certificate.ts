import { createHash, generateKeyPairSync, webcrypto, type KeyPairKeyObjectResult } from 'node:crypto';

/** One throw-away key for the process. It is never stored, and only our own browser is told to trust it. */
let keys: KeyPairKeyObjectResult | undefined;
let credentials: Promise<{ key: string; cert: string }> | undefined;

function keyPair(): KeyPairKeyObjectResult {
  return (keys ??= generateKeyPairSync('ec', { namedCurve: 'P-256' }));
}

/** What `--ignore-certificate-errors-spki-list` takes. With it, one certificate serves every host name. */
export function keyFingerprint(): string {
  return createHash('sha256')
    .update(keyPair().publicKey.export({ type: 'spki', format: 'der' }))
    .digest('base64');
}

/** The key with a certificate for it, made when the first HTTPS connection needs them. */
export function proxyCredentials(): Promise<{ key: string; cert: string }> {
  return (credentials ??= certify(keyPair()));
}

async function certify({
  publicKey,
  privateKey,
}: KeyPairKeyObjectResult): Promise<{ key: string; cert: string }> {
  await import('reflect-metadata');
  const { X509CertificateGenerator } = await import('@peculiar/x509');
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const { subtle } = webcrypto;
  const pair = {
    publicKey: await subtle.importKey('jwk', publicKey.export({ format: 'jwk' }), algorithm, true, [
      'verify',
    ]),
    privateKey: await subtle.importKey('jwk', privateKey.export({ format: 'jwk' }), algorithm, true, [
      'sign',
    ]),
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
