import path from 'node:path';

export default {
  // Without this, Next.js takes the folder of the repository's lockfile as the root.
  turbopack: { root: path.dirname(import.meta.dirname) },
  devIndicators: false,
  // These would write instruction files into the project, and look up advisories on the network.
  agentRules: false,
  experimental: { agentUpgrade: false },
};
