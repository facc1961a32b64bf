import {
  createElement as h,
  Fragment,
  useLayoutEffect,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { addRoom, COMPOSER_SEAT } from '../seams/composer-seat.js';

/**
 * Room between the conversation and whatever is in the composer's place. `inRoom` puts its content there or, in a page
 * that has no seat, where the component renders.
 */
export function useRoom(): [
  room: { height: number | undefined; isTakenOver: boolean },
  inRoom: (content: ReactNode) => ReactElement,
] {
  const marker = useRef<HTMLElement>(null);
  const [element] = useState(() => document.createElement('div'));
  const [height, setHeight] = useState<number>();
  const [isTakenOver, setTakenOver] = useState(false);

  useLayoutEffect(() => {
    const seat = marker.current?.closest<HTMLElement>(COMPOSER_SEAT);
    if (!seat) {
      marker.current?.after(element);
      return () => element.remove();
    }
    return addRoom(seat, element, (room) => {
      setHeight(room.height);
      setTakenOver(room.isTakenOver);
    });
  }, [element]);

  const inRoom = (content: ReactNode): ReactElement =>
    h(Fragment, null, h('span', { ref: marker, hidden: true }), createPortal(content, element));
  return [{ height, isTakenOver }, inRoom];
}
