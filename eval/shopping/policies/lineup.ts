import { buildIndex } from "../../../catalog/facets/build.ts";
import { Shelf } from "../../../catalog/facets/shelf.ts";
import type { AssistantOptions } from "../../../server/assistant/assistant.ts";
import type { AdviserOptions } from "../../../server/assistant/model/model-adviser.ts";
import { NO_NOISE } from "../../../server/inquiry/noise.ts";
import { loadEmbedder } from "../../../server/models/embedding/embedder.ts";
import { Meaning } from "../../../server/models/embedding/meaning.ts";
import type { OpenAiModel } from "../../../server/models/openai.ts";
import { embeddedJudge } from "../../judges/cheap-judges.ts";
import type { FindingSet } from "../tasks.ts";
import { filterQuiz } from "./filter-quiz.ts";
import type { PolicyName } from "./names.ts";
import type { Entrant } from "./policy.ts";
import { proposeOne, proposeSeveral, yesNoPolicy } from "./published.ts";
import { indexForSearch, type Search, searchAlone, tunedByLog } from "./search.ts";
import { type Variant, whittle } from "./whittle.ts";

export interface Models {
  /** Whether the embedded model is in use. */
  embedded: boolean;
  language?: Pick<OpenAiModel, "name" | "langChain">;
  warn(message: string): void;
}

/** Makes each policy for one set. The indexes are built once, when first needed. */
export class Lineup {
  private builtSearch?: Search;
  private builtShelf?: Shelf;
  private meaning?: Meaning;

  constructor(
    private readonly set: FindingSet,
    private readonly models: Models,
  ) {}

  async enter(name: PolicyName): Promise<Entrant> {
    switch (name) {
      case "whittle":
        return this.whittle();
      case "filter-quiz":
        return { policy: filterQuiz(this.search, this.set.products) };
      case "random":
        return this.whittle(({ random }) => ({ random }));
      case "search":
        return { policy: searchAlone(this.search) };
      case "published":
        return { policy: yesNoPolicy(this.search, () => proposeSeveral) };
      case "plain":
        return { policy: yesNoPolicy(this.search, () => proposeOne) };
      case "react": {
        const { reactQuestioner } = await import("./react.ts");
        return { policy: yesNoPolicy(this.search, () => reactQuestioner(this.models.language!)) };
      }
      case "yes-no":
        return this.whittle(() => ({ yesNoOnly: true }));
      case "no-noise":
        return this.whittle(() => ({ noise: NO_NOISE }));
      case "no-concepts":
        return this.whittle(undefined, { mixture: false });
      case "attributes-alone":
        return whittle(this.shelf, () => ({}));
      case "embedded-alone":
        return this.whittle(this.withoutFacets(), { judge: embeddedJudge(await loadEmbedder()) });
      case "model-alone":
        return this.whittle(this.withoutFacets());
    }
  }

  private get search(): Search {
    return (this.builtSearch ??= tunedByLog(indexForSearch(this.set.products), this.set.tasks));
  }

  private get shelf(): Shelf {
    return (this.builtShelf ??= new Shelf(buildIndex(this.set.products)));
  }

  private async whittle(change?: Variant, adviserOptions?: AdviserOptions): Promise<Entrant> {
    const { embedded, language, warn } = this.models;
    if (embedded) this.meaning ??= new Meaning(this.shelf, { warn });
    await this.meaning?.ready;
    const variant: Variant = (context) => ({ meaning: this.meaning, ...change?.(context) });
    if (!language) return whittle(this.shelf, variant);
    const { advisedWhittle } = await import("./advised-whittle.ts");
    return advisedWhittle(this.shelf, variant, language.name, { warn, ...adviserOptions });
  }

  /** Hides the catalog's own topics, as a merchant may, which leaves only the questions that the model proposes. */
  private withoutFacets(): () => AssistantOptions {
    const hidden = new Map(this.shelf.facets.map(({ topic }) => [topic, { hidden: true, answered: 0, unsure: 0 }]));
    return () => ({ tuning: () => hidden });
  }
}
