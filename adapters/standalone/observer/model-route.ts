import { readFileSync } from 'node:fs';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { join } from 'node:path';
import { Agent, EnvHttpProxyAgent, type Dispatcher } from 'undici';
import { encodingOf } from '../../../host/contract/text-encoding.js';

/** The caller's signal bounds the whole call, and may allow longer than undici's own limits. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

const LOCAL_NAME = /(?:^|\.)localhost$|^localhost\.localdomain$/;
/** What a server that listens on every address prints. A connection to one stays on this machine. */
const ANY_ADDRESS = ['0.0.0.0', '::', '::ffff:0:0'];

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

/** IPv4 addresses in IPv6 form count too. */
function isLoopback(address: string): boolean {
  return loopback.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Not read strictly: its names are ASCII, and the system accepts comments in any encoding. */
function readHostsFile(): string {
  const { SystemRoot = 'C:\\Windows' } = process.env;
  const path = process.platform === 'win32' ? join(SystemRoot, 'System32/drivers/etc/hosts') : '/etc/hosts';
  try {
    const bytes = readFileSync(path);
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch {
    return '';
  }
}

/** The loopback addresses that a hosts file gives a name. */
function listedAddresses(name: string, hostsFile: string): string[] {
  return hostsFile.split('\n').flatMap((line) => {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/);
    return names.includes(name) && isLoopback(address) ? [address] : [];
  });
}

/**
 * The addresses of a URL's host if it is this machine, and otherwise none. DNS is not asked: a network that blocks a
 * provider may answer with a loopback address, and that is where a proxy is needed.
 */
export function localAddresses({ hostname }: URL, hostsFile: string = readHostsFile()): string[] {
  // A URL has already brought an address into its usual form, so 127.1 and 0x7f000001 need no care.
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  if (isIP(host)) return isLoopback(host) || ANY_ADDRESS.includes(host) ? [host] : [];
  const listed = listedAddresses(host, hostsFile);
  return LOCAL_NAME.test(host) ? [...new Set([...listed, '127.0.0.1', '::1'])] : listed;
}

/** A model on this machine is called directly. For any other, `HTTP(S)_PROXY` and `NO_PROXY` choose. */
export function dispatcherFor(url: URL): Dispatcher {
  const addresses = localAddresses(url).map((address) => ({ address, family: isIP(address) }));
  if (addresses.length === 0) return new EnvHttpProxyAgent(NO_TIMEOUTS);
  // Some systems pass a name such as model.localhost on to DNS, which could answer with another machine.
  const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, addresses);
  return new Agent({ ...NO_TIMEOUTS, connect: { lookup, autoSelectFamily: true } });
}
