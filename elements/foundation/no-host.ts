import { KitError } from '../../host/contract/errors.js';

/** For an element that was given too little to do without a host. `en` says what it needed one for. */
export function noHost(en = 'No host is connected.'): KitError {
  return new KitError('HOST_UNREACHABLE', en, { words: { en, zh: '此操作需要服务端，但页面没有连接服务端。' } });
}
