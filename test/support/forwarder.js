import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A forwarded port, as ssh makes one, which a test can cut. Gives `url` as it is reached through it. */
export async function forward(url) {
  const sockets = new Set();
  const forwarder = {
    isCut: false,
    /** The line is cut when this request has gone through, before its reply. */
    cutAfter: undefined,
    cut() {
      forwarder.isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend: () => (forwarder.isCut = false),
    close() {
      forwarder.cut();
      server.close();
    },
  };
  const server = createServer((near) => {
    if (forwarder.isCut) return void near.destroy();
    const far = connect(Number(url.port), url.hostname);
    let isLastRequest = false;
    near.on('data', (bytes) => {
      if (forwarder.cutAfter && bytes.includes(forwarder.cutAfter)) isLastRequest = true;
      far.write(bytes);
    });
    far.on('data', (bytes) => {
      if (!isLastRequest) return void near.write(bytes);
      forwarder.cutAfter = undefined;
      forwarder.cut();
    });
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(socket);
      socket.on('error', () => undefined);
      socket.on('close', () => {
        sockets.delete(socket);
        other.end();
      });
    }
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  return Object.assign(forwarder, { url: Object.assign(new URL(url), { port: server.address().port }) });
}
