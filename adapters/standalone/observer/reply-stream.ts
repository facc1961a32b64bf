import { createParser } from 'eventsource-parser';

/** Far more than the output limit allows, even at one event for each token. */
const MAX_REPLY_BYTES = 16_000_000;

/** Bytes may be split anywhere, even within a character. */
export async function* decode(body: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  for await (const bytes of body) {
    size += bytes.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`The reply is over ${MAX_REPLY_BYTES} bytes.`);
    yield decoder.decode(bytes, { stream: true });
  }
}

/** The data of each server-sent event that has any. An event that the stream ends within is given too, and may not parse. */
export async function* eventsIn(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => void events.push(data.trim()) });
  const read = (piece: string): string[] => {
    parser.feed(piece);
    return events.splice(0).filter(Boolean);
  };
  for await (const piece of pieces) yield* read(piece);
  yield* read('\n\n');
}
