// The least that an element needs to take feedback on a change to many files. It runs in a page.
import { css, html } from 'lit';
import { FeedbackController } from '../../elements/feedback/feedback-controller.ts';
import { Keyboard } from '../../elements/feedback/keyboard.ts';
import { MessageSubject } from '../../elements/feedback/message-subject.ts';
import { feedbackStrings } from '../../elements/feedback/strings.ts';
import { feedbackStyles } from '../../elements/feedback/styles/index.ts';
import { renderHelp } from '../../elements/feedback/views/help.ts';
import { renderNotices } from '../../elements/feedback/views/notices.ts';
import { renderRail } from '../../elements/feedback/views/rail.ts';
import { KitElement } from '../../elements/foundation/kit-element.ts';
import { createAnchor } from '../../elements/markdown/compare/anchor.ts';
import { COMMENT_KINDS } from '../../host/contract/feedback/comments.ts';

const frameStyles = css`
  .frame {
    container-type: inline-size;
    display: flex;
    flex-direction: column;
    height: 700px;
  }
`;

class SubjectElement extends KitElement {
  static properties = { shown: { attribute: false } };
  static styles = [KitElement.styles, feedbackStyles, frameStyles];

  start(subject, surface) {
    this.subject = subject;
    this.surface = surface;
    this.feedback = new FeedbackController(this, subject, surface);
    this.session = this.feedback.session;
    this.keyboard = new Keyboard(this.feedback, { picking: surface.shortcuts ?? [] });
  }

  get renderComplete() {
    const { subject, session, surface } = this;
    return (async () => {
      await this.updateComplete;
      await Promise.all([subject.loaded, subject.draftHome.loaded]);
      await this.updateComplete;
      await Promise.all([session.placed, surface.ready]);
      await this.updateComplete;
    })();
  }

  willUpdate() {
    if (this.subject.follow(this.shown)) this.session.sender.startOver();
  }

  render() {
    const strings = this.translateWith(feedbackStrings);
    return html`
      <div class="frame" @keydown=${this.keyboard}>
        <button @click=${() => this.session.send()}>Send feedback</button>
        ${renderNotices(this.session, strings)}
        <div class="body">
          ${this.renderSurface(strings)} ${renderRail(this.feedback, strings)}
          ${renderHelp(this.feedback, this.keyboard, strings)}
        </div>
      </div>
    `;
  }
}

/** Its snapshot lists `{ ref, version }` of each side of each file. `window.contents` stands for a store of files. */
class ChangesSubject extends SubjectElement {
  constructor() {
    super();
    this.fetched = [];
    const subject = new MessageSubject(this, 'changes', {
      versionOf: ({ text, version }) => ({ id: version, documents: JSON.parse(text) }),
      fetchText: async (version) => {
        this.fetched.push(version);
        return window.contents[version];
      },
    });
    const surface = {
      ready: Promise.resolve(),
      hasPick: false,
      anchorPick: async () => (surface.hasPick ? surface.picked : undefined),
      clearPick: () => (surface.hasPick = false),
      reset: () => surface.clearPick(),
      mark: (marks) => (surface.marks = marks),
      reveal: async (placed) => void (surface.revealed = placed),
      focus: () => this.renderRoot.querySelector('.scroller').focus(),
    };
    this.start(subject, surface);
  }

  async pickLines(path, side, first, last = first) {
    const { ref, version } = this.subject.version.documents.find(({ ref }) => ref.path === path && ref.side === side);
    await this.subject.loadText(version);
    const text = this.subject.textOf(version);
    const span = { start: text.lines[first - 1].start, end: text.lines[last - 1].end };
    const anchor = { ...createAnchor(text, span), document: ref };
    this.surface.picked = { anchor, kinds: COMMENT_KINDS, editableText: anchor.exact };
    this.surface.hasPick = true;
    this.surface.focus();
  }

  renderSurface() {
    return html`<div class="scroller" tabindex="0" role="group" aria-label="Files"></div>`;
  }
}

customElements.define('changes-subject', ChangesSubject);
