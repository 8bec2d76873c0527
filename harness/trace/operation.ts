/** A reply as plain HTTP and JSON would give it, whatever the framework's encoding. A redirect's body is `{ location }`. */
export interface PlainReply {
  status: number;
  body?: unknown;
}

/** One call of a server's function, decoded from a request. A batch has several. */
export interface Operation {
  protocol: 'next' | 'trpc' | 'sveltekit' | 'react-router' | 'graphql' | 'json-rpc' | 'socket.io';
  /** The name that the site's developer gave it. */
  name?: string | undefined;
  /** Set if `name` is only the id that the framework sends, since no name for it was found. */
  isId?: boolean | undefined;
  /** Its arguments: the only one, or else a list. */
  input?: unknown;
  /** Set if the protocol itself shows that it only reads, as the text of a GraphQL query does. */
  reads?: boolean | undefined;
  /** The address that it would have alone, where that differs from the request's. */
  url?: string | undefined;
  /** Set if its address tells it from every other operation, so that a path can name it. */
  hasOwnAddress?: boolean | undefined;
  /** In a batch, what `matched` is for a whole request. */
  matched?: Record<string, boolean> | undefined;
  reply?: PlainReply | undefined;
  /** Set while a reply is expected that has not come, or could not be decoded. */
  replyMissing?: boolean | undefined;
}
