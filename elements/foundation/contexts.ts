import { createContext } from '@lit/context';
import type { DraftStorage } from '../feedback/draft-storage.js';
import type { HostClient } from './host-client.js';

// Keys are strings, so that elements and a provider from two loads of the kit still find each other.

export const hostContext = createContext<HostClient | undefined, string>('review-kit/host');

/** A language tag, such as `zh-CN`. */
export const localeContext = createContext<string | undefined, string>('review-kit/locale');

export const draftsContext = createContext<DraftStorage | undefined, string>('review-kit/drafts');
