/** Something that a reader must know before trusting a release's figures. */
export interface Notice {
  release: string;
  /** `edited`, `damaged` and `seal-lost` mean that the stored results may not be what was recorded. */
  kind: 'edited' | 'damaged' | 'seal-lost' | 'unsealed' | 'missing-shard' | 'one-shard' | 'remark';
  message: string;
}

/** A part of the input of `check` that could not be read. */
export interface InputProblem {
  file: string;
  line?: number | undefined;
  message: string;
  /** It could be read, but is not as it was recorded. */
  edited?: boolean;
}
