from shimpz import Response

SERVICE = "postern-credential"


def checked(response: Response) -> Response:
    if response.status != 200:
        raise RuntimeError(response.json()["error"])
    return response
