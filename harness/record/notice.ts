/** Something that a reader must know before trusting a release's figures. */
export interface Notice {
  release: string;
  /** `edited`, `damaged` and `seal-lost` mean that the stored results may not be what was recorded. */
  kind: 'edited' | 'damaged' | 'seal-lost' | 'unsealed' | 'missing-shard' | 'one-shard' | 'remark';
  message: string;
}
