"""A test double that gives set replies, in order."""

from pcsubq.models.protocol import Reply


class Scripted:
    def __init__(self, *replies):
        self.replies = list(replies)
        self.requests = []

    async def complete(self, request):
        self.requests.append(request)
        reply = self.replies.pop(0)
        return reply if isinstance(reply, Reply) else Reply(reply)
