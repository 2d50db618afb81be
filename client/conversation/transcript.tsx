import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Exchange, Notice, Question, Turn } from "../../server/api/types.ts";
import { Icon, INFO, PENCIL, UNDO } from "../theme/icon.tsx";
import { Choices } from "./choices.tsx";
import { useConversation } from "./context.ts";
import { ProductCard } from "./product.tsx";
import { typedText } from "./state.ts";
import { fill } from "./texts/languages.ts";

export function Transcript({ greeting }: { greeting: string }): VNode {
  const { state, texts } = useConversation();
  const { turn, pending } = state;
  const typed = typedText(pending);
  const scroller = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = scroller.current!;
    // To the end, or to the start of a turn that is too tall to show whole.
    const scroll = (): void => {
      const start = element.querySelector<HTMLElement>(".current")?.offsetTop;
      element.scrollTop = start && !typed ? start - 12 : element.scrollHeight;
    };
    const observer = new ResizeObserver(scroll);
    observer.observe(element);
    return () => observer.disconnect();
  }, [turn?.turn, typed]);

  return (
    <div class="transcript" ref={scroller} role="group" aria-label={texts.conversation} tabIndex={0}>
      <p class="asked">{greeting}</p>
      {turn?.history.map((exchange, index) => (
        <Past
          key={exchange.turnId}
          exchange={exchange}
          showsReply={index < turn.history.length - 1 || exchange.reply !== turn.reply}
        />
      ))}
      {turn && <Current key={turn.turn} turn={turn} />}
      {typed && <p class="said">{typed}</p>}
      {(pending || !turn) && (
        <p class="thinking" tabIndex={-1} data-landing>
          <i />
          <i />
          <i />
          <span class="unseen">{texts.thinking}</span>
        </p>
      )}
    </div>
  );
}

function Past({ exchange, showsReply }: { exchange: Exchange; showsReply: boolean }): VNode {
  const { session, state, texts } = useConversation();
  const { turnId, type, said, question, reply } = exchange;
  // Holding the turn's number closes the editor when the next turn arrives.
  const [editedAt, setEditedAt] = useState<number>();
  const isEditing = editedAt === state.turn?.turn;
  const remove = (): boolean => session.send({ type: "undo", turnId });

  return (
    <div class="past">
      {question && <p class="asked">{question.text}</p>}
      {type === "answer" && question ? (
        <button
          class="said"
          aria-label={`${texts.change}: ${said}`}
          aria-expanded={isEditing}
          onClick={() => setEditedAt(isEditing ? undefined : state.turn?.turn)}
        >
          {said}
          <Icon path={PENCIL} />
        </button>
      ) : type === "reject" ? (
        <p class="rejected">
          <span>
            {texts.reject}: {said}
          </span>
          <button class="quiet" aria-label={`${texts.undo}: ${said}`} onClick={remove}>
            <Icon path={UNDO} />
          </button>
        </p>
      ) : (
        <p class="said">{said}</p>
      )}
      {isEditing && question && (
        <div class="editor">
          <Choices question={question} earlier={exchange}>
            <button class="quiet last" onClick={remove}>
              {texts.remove}
            </button>
          </Choices>
        </div>
      )}
      {reply && showsReply && <p class="reply">{reply}</p>}
    </div>
  );
}

function Current({ turn }: { turn: Turn }): VNode {
  const { texts } = useConversation();
  const { reply, notice, question, products, history } = turn;
  const [pick] = products;
  return (
    <div class="current" tabIndex={-1} data-landing>
      {reply && <p class="reply">{reply}</p>}
      {notice && <NoticeBox notice={notice} />}
      {question ? (
        <Asking question={question} canUndo={history.some(({ turnId }) => turnId !== "opening")} />
      ) : (
        pick && (
          <>
            <h2>{texts.done}</h2>
            <ProductCard product={pick} isBest />
          </>
        )
      )}
    </div>
  );
}

function Asking({ question, canUndo }: { question: Question; canUndo: boolean }): VNode {
  const { session, texts } = useConversation();
  const [showsWhy, setShowsWhy] = useState(false);
  return (
    <>
      <div class="question">
        <h2>{question.text}</h2>
        <button
          class="quiet"
          title={texts.why}
          aria-label={texts.why}
          aria-expanded={showsWhy}
          onClick={() => setShowsWhy(!showsWhy)}
        >
          <Icon path={INFO} />
        </button>
      </div>
      {showsWhy && <p class="why">{question.why}</p>}
      <Choices question={question}>
        {canUndo && (
          <button class="quiet last" onClick={() => session.send({ type: "undo" })}>
            <Icon path={UNDO} />
            {texts.undo}
          </button>
        )}
      </Choices>
    </>
  );
}

function NoticeBox({ notice }: { notice: Notice }): VNode {
  const { session, texts } = useConversation();
  return (
    <div class="notice">
      <p>{notice.text}</p>
      {notice.relax?.map((chip) => (
        <button key={chip.id} class="button" onClick={() => session.send({ type: "undo", turnId: chip.id })}>
          {fill(texts.relax, chip.label)}
        </button>
      ))}
    </div>
  );
}
