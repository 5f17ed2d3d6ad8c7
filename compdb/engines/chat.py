"""An OpenAI-compatible server, through OpenAI's own client and its retries."""

import json
import os
from collections.abc import Sequence
from typing import Any

from compdb.engines.access import quoted_answer
from compdb.engines.questions import Question, Task
from compdb.errors import EngineError
from compdb.runtime.environment import variables_hidden

try:
    import openai
except ImportError:
    raise EngineError(
        "OpenAI's client is not installed. Install the extra engines, or run: pip install openai"
    ) from None

TIMEOUT_SECONDS = 300.0  # for one request; a model on a CPU is slow
RETRIES = 2
_TOKENS_FOR_REASONING = 4000
_NO_KEY = "none"  # the client insists on one


class ChatModel:
    """Answers a batch of questions in one chat request. Threads may share it."""

    def __init__(self, url: str, model: str, key: str | None) -> None:
        self._model, self._key = model, key
        self._takes_options = True
        # The client would send what these hold, such as headers and account ids, to any host.
        with variables_hidden(name for name in os.environ if name.startswith("OPENAI_")):
            self._client = openai.OpenAI(
                base_url=url,
                api_key=key or _NO_KEY,
                timeout=TIMEOUT_SECONDS,
                max_retries=RETRIES,
                # A redirect would take the text to a host that nobody allowed.
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )

    def close(self) -> None:
        self._client.close()

    def answers(self, task: Task, questions: Sequence[Question]) -> dict[int, object]:
        """By the questions' places. A reply that is cut off, or is no JSON object, gives none."""
        try:
            choice = self._complete(*task.messages(questions)).choices[0]
            reply = choice.message.content or ""
        except openai.OpenAIError as error:
            raise EngineError(self._explained(error)) from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise EngineError("It does not answer as an OpenAI-compatible server does.") from None
        answered = _json_object(reply) if choice.finish_reason != "length" else {}
        numbers = (str(number) for number in range(1, len(questions) + 1))
        return {at: answered[number] for at, number in enumerate(numbers) if number in answered}

    def _complete(self, instructions: str, items: str) -> Any:
        request: dict[str, Any] = {
            "model": self._model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": items},
            ],
        }
        if self._takes_options:
            try:
                return self._client.chat.completions.create(
                    **request,
                    temperature=0,
                    response_format={"type": "json_object"},
                    max_completion_tokens=_TOKENS_FOR_REASONING + len(items) // 2,
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                self._takes_options = False  # each of the three is refused by some servers
        return self._client.chat.completions.create(**request)

    def _explained(self, error: openai.OpenAIError) -> str:
        if isinstance(error, openai.APIConnectionError):
            how = " in time" if isinstance(error, openai.APITimeoutError) else ""
            return f"It did not answer{how}. Check that it is running, and its URL."
        status = getattr(error, "status_code", 0)
        said = quoted_answer(str(error), self._key)
        if status in (401, 403):  # such an answer may quote a part of the key
            return "It refused the key. Check the variable that was given as --key-env."
        if status == 429 or status >= 500:
            return f"It is busy, failing or out of quota ({said}). Try again later."
        return f"It refused the request ({said}). Check its model, and that its URL ends in /v1."


def _json_object(reply: object) -> dict[str, object]:
    """Models put their reasoning before it, a code fence around it, or "items" above it."""
    text = str(reply).rpartition("</think>")[2]
    try:
        found = json.loads(text[text.find("{") : text.rfind("}") + 1])
    except (ValueError, RecursionError):
        return {}
    return found["items"] if isinstance(found.get("items"), dict) else found
